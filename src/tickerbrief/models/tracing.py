"""Keeping the product's graphs and model calls out of LangSmith, whatever the environment or a host program says."""

from contextvars import Context
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler, BaseCallbackManager
from langchain_core.runnables import RunnableConfig
from langchain_core.tracers import LangChainTracer
from langchain_core.tracers.context import tracing_v2_callback_var


def untraced_context() -> Context:
    """Return a context whose `run` makes a call that LangChain does not trace. A new thread needs one of its own.

    It starts empty, so the call inherits no tracer or checkpointer from a host program, and changes none.
    """
    context = Context()
    # LangChain uses this handler in place of its tracer, and it does nothing. LangSmith's own switch,
    # `tracing_context(enabled=False)`, makes every call raise if the older LANGCHAIN_TRACING is set.
    no_tracer: Any = BaseCallbackHandler()
    context.run(tracing_v2_callback_var.set, no_tracer)
    return context


def without_tracers(config: RunnableConfig) -> RunnableConfig:
    """Return a copy without LangSmith's tracer, which a host's chain or graph hands to each of its steps."""
    callbacks = config.get("callbacks") or []
    if isinstance(callbacks, BaseCallbackManager):
        callbacks = callbacks.copy()
        callbacks.handlers = _others(callbacks.handlers)
        callbacks.inheritable_handlers = _others(callbacks.inheritable_handlers)
        return {**config, "callbacks": callbacks}
    return {**config, "callbacks": _others(callbacks)}


def _others(handlers: list[BaseCallbackHandler]) -> list[BaseCallbackHandler]:
    return [handler for handler in handlers if not isinstance(handler, LangChainTracer)]
