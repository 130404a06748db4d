"""Joins the layers: a call goes in, the store is updated, and a decision comes out."""

from dejavu.core._engine.pipelines import Pipelines

__all__ = ["Pipelines"]
