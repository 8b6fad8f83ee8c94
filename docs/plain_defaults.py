"""Shows a default on the API page as its value, where the source has the name of a constant."""

from importlib import import_module

import griffe


class PlainDefaults(griffe.Extension):
    def on_function_instance(self, *, func, **_):
        for parameter in func.parameters:
            if isinstance(parameter.default, griffe.ExprName):
                module = import_module(func.module.path)
                parameter.default = repr(getattr(module, parameter.default.name))
