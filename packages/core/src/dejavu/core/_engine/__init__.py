"""Joins the layers: a call goes in, the store is updated, and a decision comes out."""

from dejavu.core._engine.gatekeeper import Gatekeeper
from dejavu.core._engine.workspace import Disk, Place, Workspace

__all__ = ["Disk", "Gatekeeper", "Place", "Workspace"]
