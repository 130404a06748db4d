"""The files that come with dejavu, and the page that describes them."""

import re
from collections import Counter
from dataclasses import fields
from importlib.resources import files
from pathlib import Path
from typing import get_args

import pytest

from dejavu.core._catalogue import Catalogue, Entry, Wait, family
from dejavu.core._catalogue.catalogue import built_in_texts
from dejavu.core._catalogue.reading import read_entries
from dejavu.core._catalogue.schema import EFFECTS, Trait

FILES = list(files("dejavu.core._catalogue").joinpath("programs").iterdir())
PAGE = (Path(__file__).parents[3] / "docs/programs.md").read_text("utf-8")


@pytest.fixture(scope="module")
def named():
    """Each name with its entry, from whole files that have passed the schema."""
    entries = [entry for file in FILES for entry in read_entries(file.read_bytes(), f"built-in {file.name}")]
    return [(name, entry) for entry in entries for name in (*entry.names, *entry.aliases)]


def test_no_name_is_given_twice(named):
    assert [name for name, count in Counter(name for name, _ in named).items() if count > 1] == []


def test_the_index_has_each_name_and_no_other(named):
    assert {name: file for name, (file, _) in built_in_texts().items()} == {
        name: entry.source.removeprefix("built-in ") for name, entry in named
    }


def test_each_name_is_found_as_it_is_typed(named):
    catalogue = Catalogue()
    for name, entry in named:
        found = catalogue.entry(family(name))
        assert found.names, name
        if entry.same_as:
            assert found.subcommands, name
        else:
            assert (found.effect, found.traits, [*found.subcommands]) == (
                entry.effect,
                entry.traits,
                [*entry.subcommands],
            )


def first_column(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return sorted(re.findall("`(.*?)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", section))))


def test_the_manual_has_each_field_trait_and_effect_once():
    assert first_column("Fields") == sorted({each.name for each in (*fields(Entry), *fields(Wait))} - {"source"})
    assert first_column("Traits") == sorted(get_args(Trait))
    assert first_column("Effects") == sorted(EFFECTS)
