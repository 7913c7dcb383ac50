"""`torchmatrix envs`: list, remove and prune the stored environments."""

from typing import Annotated

import typer

from torchmatrix.errors import UnavailableError, UsageError

app = typer.Typer(help="List, remove and prune the stored torch environments.")


@app.callback(invoke_without_command=True)
def envs(context: typer.Context) -> None:
    """List, remove and prune the stored torch environments. Without a command, list them."""
    if context.invoked_subcommand is None:
        list_environments()


@app.command("list")
def list_environments() -> None:
    """List the stored environments, with their sizes."""
    from rich.console import Console
    from rich.table import Table

    from torchmatrix.environments import Store
    from torchmatrix.environments.disk import format_size

    store = Store()
    rows = [
        (
            f"{entry.release}+{entry.build}",
            entry.source,
            entry.python,
            entry.numpy,
            format_size(entry.size),
            f"{entry.last_used.astimezone():%Y-%m-%d %H:%M}",
        )
        for entry in store.entries()
    ]
    if rows:
        table = Table("torch", "source", "Python", "NumPy", "size", "last used", box=None, pad_edge=False)
        for row in rows:
            table.add_row(*row)
        Console(width=200).print(table)  # at the terminal's width, rich would cut a nightly's version short
        typer.echo()
    typer.echo(
        f"{len(rows)} environment{'' if len(rows) == 1 else 's'} in {store.settings.home}: "
        f"{format_size(store.size())} of the budget of {format_size(store.settings.budget)}, "
        "with download caches, and shared files counted once"
    )


@app.command()
def remove(
    builds: Annotated[list[str], typer.Argument(help="Such as 2.6, 2.6+cuda, 1.0..1.13 or all.")],
) -> None:
    """Remove every stored environment that these names match."""
    from torchmatrix.environments import Store, expand_builds
    from torchmatrix.model.build import Build

    store = Store()
    names = [part.strip() for name in builds for part in name.split(",")]
    everything = store.entries() if "all" in names else []
    named: list[Build] = expand_builds(builds, offline=True)
    entries = dict.fromkeys([*everything, *(entry for build in named for entry in store.matching(build))])
    if not entries:
        raise UsageError(f"no stored environment matches {', '.join(builds)}; `torchmatrix envs` lists them")
    in_use = []
    for entry in entries:
        if store.remove(entry):
            typer.echo(f"Removed {entry}")
        else:
            in_use.append(str(entry))
    if in_use:
        raise UnavailableError(f"a run is using {', '.join(in_use)}; try again when it has ended")


@app.command()
def prune() -> None:
    """Remove caches, --with packages and interrupted installs, then whatever exceeds the budget."""
    from torchmatrix.environments import Store
    from torchmatrix.environments.disk import format_size

    store = Store()
    before = store.size()
    store.prune()
    after = store.size()
    typer.echo(f"Freed {format_size(max(before - after, 0))}; the store now takes {format_size(after)}")
