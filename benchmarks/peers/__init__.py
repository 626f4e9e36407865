"""Runs Friday beside Codex CLI and Open Interpreter."""
