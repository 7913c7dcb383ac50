"""The page of real measurements."""

import random
import shlex
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from report.browsing import copied, search, titles, visiting
from report.samples import case, table, write_page
from samples import column, returns
from torchmatrix.inventory.table import load_inventory
from torchmatrix.report.page import document

NON_LEAF = """
title: Non-leaf
params: {scale: [2, .inf]}
setup: weight = torch.ones(2, device=device, requires_grad=True) * scale
code: weight.requires_grad_(False)
expect: {raises: RuntimeError}
"""


def test_the_command_and_the_code_of_a_runs_page_work(project, browser, old_environment, new_environment):
    project.case("it's a $case", NON_LEAF)
    project.case("other", "title: Other\ncode: torch.ones(2, 3) @ torch.ones(4, 5)")
    done = project("run", "--torch", "1.12,2.16")
    assert done.returncode == 0, done.stderr
    with visiting(browser, Path(done.stdout.splitlines()[-1])) as page:
        page.get_by_role("link", name="Non-leaf").click()
        page.get_by_role("combobox", name="Column").select_option(index=0)
        page.get_by_role("combobox", name="Variant").select_option("scale=Infinity")
        command, code = copied(page, "Copy the command"), copied(page, "Copy the code")
        page.keyboard.press("Escape")
        script = project.write("script.py", code)
        traceback = subprocess.run([old_environment.python, script], capture_output=True, text=True).stderr
        assert search(page, traceback) == ["Non-leaf"]
    again = project(*shlex.split(command)[1:], "--out", "again")
    assert again.returncode == 0, again.stderr
    first = {row["column"] for row in project.rows() if row["torch"].startswith("1.12")}
    assert {(row["case"], row["column"]) for row in project.rows("again")} == {("it's a $case", *first)}


@pytest.fixture(scope="module")
def wide_page(tmp_path_factory):
    places = [column(release.torch) for release in load_inventory().releases]
    return write_page(table(places, {case(): [returns(1)] * len(places)}), tmp_path_factory.mktemp("page"))


def test_the_search_answers_from_the_inventory(browser, wide_page):
    with visiting(browser, wide_page) as page:
        for question, answer in {
            "torch.newaxis": "torch.newaxis in 2.4 to ",
            "F.scaled_dot_product_attention": "functional.scaled_dot_product_attention in 2.0 to ",
            "AttributeError: module 'torch' has no attribute 'get_default_device'": "device in 2.3 to ",
            "TypeError: ReduceLROnPlateau.__init__() got an unexpected keyword argument 'verbose'": (
                "torch.optim.lr_scheduler.ReduceLROnPlateau(verbose=) in 1.0 to 2.6; not in 2.7 to "
            ),
        }.items():
            search(page, question)
            expect(page.locator("#answers")).to_contain_text(answer)
        search(page, "torch.nonesuch")
        expect(page.locator("#answers")).to_be_hidden()
        assert titles(page) == []


def test_the_upgrade_view_lists_names_from_the_inventory(browser, wide_page):
    with visiting(browser, wide_page, "#from=2.6&to=2.7&q=ReduceLROnPlateau") as page:
        page.get_by_text("API names and parameters removed").click()
        expect(page.locator("[data-group=removed-names]")).to_contain_text("ReduceLROnPlateau(verbose=)")


def test_the_pages_lookup_agrees_with_that_of_since(browser, wide_page):
    inventory, chance = load_inventory(), random.Random(0)
    keys = chance.sample(inventory.all_keys(), 150)
    names = [f"{chance.choice(inventory.owners_of(key))}.{key}" for key in keys]
    names += [
        f"{owner}.{key}" for owner in (*names[:30], "torch.nn.Linear") for key in ("forward", "to", "x")
    ]
    questions = [(name, parameter) for name in names for parameter in (None, "input", "device")]
    parts = [
        (Path(document.__file__).parent / "scripts" / f"{name}.js").read_text("utf-8")
        for name in ("data", "dom", "inventory")
    ]
    ask = """const inventory = await loadInventory();
        return questions.map(([name, key]) =>
            inventory.history(name).map((one) => key ? takes(one, key) : one.state));"""
    with visiting(browser, wide_page) as page:
        answers = page.evaluate(f"async (questions) => {{ {''.join(parts)} {ask} }}", questions)
    assert answers == [inventory.states(*question) for question in questions]
    assert {state for states in answers for state in states} == {"present", "absent", "unknown"}
