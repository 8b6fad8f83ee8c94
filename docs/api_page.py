"""Shows numpydoc docstrings on the API page as they are written, and links the names in them.

It is both an extension of griffe, which reads the docstrings, and an MkDocs hook.
"""

import re
from importlib import import_module

import griffe

import boggle_graph

# The name and the type in "seed : int, optional" or "qu : bool, default False".
ENTRY = re.compile(r"^(\S+) : (.*?)(?:, optional|, default .*)?$", re.MULTILINE)
# The names in an entry that several parameters share.
SHARED = re.compile(r"^(\w+(?:, \w+)+)(?: : .*)?\n    ", re.MULTILINE)


class ApiPage(griffe.Extension):
    def on_package(self, *, pkg, **_):
        for name in boggle_graph.__all__:
            public = pkg[name].final_target
            members = public.members.values() if public.is_class else ()
            for item in (public, *members):
                if item.is_function:
                    show_values_of_defaults(item)
                if item.docstring and not item.name.startswith("_"):
                    tidy(item.docstring, name)


def show_values_of_defaults(function):
    """The source may have the name of a constant, which tells a reader nothing."""
    for parameter in function.parameters:
        if isinstance(parameter.default, griffe.ExprName):
            module = import_module(function.module.path)
            parameter.default = repr(getattr(module, parameter.default.name))


def tidy(docstring, own_name):
    others = "|".join(name for name in boggle_graph.__all__ if name != own_name)
    docstring.value = re.sub(rf"(?<!`)`({others})`", lambda name: link(name[1]), docstring.value)
    types = dict(ENTRY.findall(docstring.value))
    for section in docstring.parsed:
        if section.title == "See Also":
            section.value.contents = "\n".join(map(see_also, section.value.contents.splitlines()))
        elif section.kind is griffe.DocstringSectionKind.parameters:
            for parameter in section.value:
                # Of '{"a", "b"} or callable', griffe would keep only a tuple of the choices.
                parameter.annotation = types.get(parameter.name)
                if parameter.name.startswith("**"):
                    parameter.value = None
            section.value = list(joined_entries(section.value, docstring.value))


def joined_entries(parameters, text):
    """Show an entry such as "a, b" once. griffe would repeat it, and give b the default of a."""
    entry_of = {name: names for names in SHARED.findall(text) for name in names.split(", ")}
    for parameter in parameters:
        if names := entry_of.get(parameter.name):
            if not names.startswith(f"{parameter.name},"):
                continue
            parameter.name, parameter.value = names, None
        yield parameter


def see_also(line):
    """A line such as "a, b" or "a : What it does.", as an item of a Markdown list."""
    if line.startswith(" "):
        return line
    names, _, description = line.partition(" : ")
    links = ", ".join(map(link, names.split(", ")))
    return f"- {links} – {description}" if description else f"- {links}"


def link(name):
    return f"[`{name}`][boggle_graph.{name}]"


def on_page_content(html, **_):
    """Drop the dash after an entry that has no description."""
    return re.sub(r'–\s*<div class="doc-md-description">\s*</div>', "", html)
