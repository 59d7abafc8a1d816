"""Scenes as SVG and PNG."""
