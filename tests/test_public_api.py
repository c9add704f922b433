"""The public names, which are listed in public_api.txt.

A call that fits a line there must still work. To change or remove one, edit that line,
and give the upgrade step in CHANGELOG.md.
"""

import ast

from public_api import public_api, recorded, unrecorded

from clfcourse import explore


def parameters_of(line):
    """The positional names, the keyword-only names, and the defaults, in a line."""
    arguments = ast.parse(f"def f{line[line.index('(') :]}: pass").body[0].args
    positional = [argument.arg for argument in arguments.args]
    keywords = [argument.arg for argument in arguments.kwonlyargs]
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults)))
    defaults |= dict(zip(keywords, arguments.kw_defaults))
    texts = {name: ast.unparse(value) for name, value in defaults.items() if value}
    return positional, keywords, texts


def still_works(old, new):
    """Whether every call that fits the old signature means the same in the new one."""
    old_positional, old_keywords, old_defaults = parameters_of(old)
    positional, keywords, defaults = parameters_of(new)
    old_names = {*old_positional, *old_keywords}
    names = {*positional, *keywords}
    if any(defaults.get(name) != value for name, value in old_defaults.items()):
        return False
    return (
        positional[: len(old_positional)] == old_positional
        and old_names <= names
        and names - old_names <= set(defaults)
        and ("*args" in old) <= ("*args" in new)
        and ("**" in old) <= ("**" in new)
    )


def test_every_recorded_name_still_works():
    today = {line.partition("(")[0]: line for line in public_api()}
    broken = []
    for old in recorded():
        new = today.get(old.partition("(")[0])
        if new is None or (new != old and not still_works(old, new)):
            broken.append(old)
    assert broken == []


def test_every_public_name_is_recorded():
    """But for a new exercise or explorer, which is promised once it is released."""
    content = ("exercise ", *(f"clfcourse.explore.{name}(" for name in explore.__all__))
    assert [line for line in unrecorded() if not line.startswith(content)] == []


def test_a_changed_signature_is_noticed():
    old = "f(a, b=1, *, c=2)"
    assert still_works(old, "f(a, b=1, d=0, *, c=2, e=None)")
    for new in [
        "f(a, d=0, b=1, *, c=2)",
        "f(a, b=3, *, c=2)",
        "f(a, b=1)",
        "f(a, b, *, c=2)",
        "f(a, b=1, *, c=2, needed)",
    ]:
        assert not still_works(old, new)
