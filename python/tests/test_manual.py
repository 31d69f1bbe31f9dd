import inspect
import re
import runpy

import pytest

import slide2048


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_the_examples_of_a_page_run(root, page):
    examples = re.findall(r"```python\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)


def test_the_imitation_learner_beats_greedy(root):
    example = runpy.run_path(str(root / "python/examples/imitate.py"))
    result = example["experiment"](lessons=60, epochs=3, games=40)
    assert result["pairs"][0]["better"] == "student"


def test_everything_public_has_a_docstring():
    things = [thing for name in slide2048.__all__ if callable(thing := getattr(slide2048, name))]
    members = [
        (f"{thing.__name__}.{name}", member)
        for thing in filter(inspect.isclass, things)
        for name, member in vars(thing).items()
        if not name.startswith("_")
    ]
    assert [name for name, thing in [*((t.__name__, t) for t in things), *members] if not thing.__doc__] == []


def test_the_version_is_the_crates(root):
    assert f'\nversion = "{slide2048.__version__}"\n' in (root / "Cargo.toml").read_text(encoding="utf-8")
