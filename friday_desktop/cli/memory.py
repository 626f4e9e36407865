"""The commands that manage facts and routines."""

from argparse import Namespace

from friday_desktop.app.friday import Friday
from friday_desktop.text import count, printable, short_path


def list_facts(options: Namespace) -> None:
    facts = Friday().facts.containing(" ".join(options.words))
    for fact in facts:
        print(printable(f"{fact.id}  {fact.kind:<7}  {fact.text}"))
    if not facts and not options.words:
        print('Nothing yet. Try: friday memory add "Invoices go in ~/Finance"')


def add_fact(options: Namespace) -> None:
    fact = Friday().facts.add(" ".join(options.text), "profile" if options.profile else "fact")
    print(printable(f"Remembered [{fact.id}]: {fact.text}"))


def edit_fact(options: Namespace) -> None:
    fact = Friday().facts.edit(options.id, " ".join(options.text))
    print(printable(f"Remembered [{fact.id}]: {fact.text}"))


def remove_facts(options: Namespace) -> None:
    facts = Friday().facts
    for fact in [facts.get(key) for key in dict.fromkeys(options.ids)]:
        print(printable(f"Forgotten: {facts.forget(fact.id).text}"))


def export_facts(_: Namespace) -> None:
    print(Friday().facts.export(), end="")


def list_routines(_: Namespace) -> None:
    routines = Friday().routines.all()
    for each in routines:
        print(printable(f"{each.id}  {each.name}  (in {short_path(each.folder)}, {count(each.uses, 'replay')})"))
    if not routines:
        print("No routines yet. Friday saves one when a task's plan would be right on another day too.")


def rename_routine(options: Namespace) -> None:
    routines = Friday().routines
    routines.rename(key := routines.get(options.routine).id, " ".join(options.name))
    print(printable(f"Renamed to {routines.get(key).name}"))


def export_routine(options: Namespace) -> None:
    print(Friday().routines.get(options.routine).plan_file, end="")


def remove_routine(options: Namespace) -> None:
    routines = Friday().routines
    routines.remove((routine := routines.get(options.routine)).id)
    print(printable(f"Removed {routine.name}"))
