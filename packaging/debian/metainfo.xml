<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>Friday</name>
  <summary>Get things done on your computer, with undo</summary>
  <summary xml:lang="zh_CN">替你操作电脑，并且可以撤销</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Press a hotkey and say what you want done. Friday plans it with a language model of your choice, rehearses it on
      a private view of your files, shows what will really change, and can undo it afterwards.
    </p>
    <p>It keeps the functions that worked as tools, and also works in a terminal.</p>
  </description>
  <launchable type="desktop-id">$app_id.desktop</launchable>
  <provides>
    <binary>friday</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$release" timestamp="$timestamp"/>
  </releases>
</component>
