"""Turns a chart that is already drawn into a picture. Unlike drawing, this is quick to start."""

import vl_convert


def as_png(svg: str) -> bytes:
    """At twice the size, to stay sharp on any screen."""
    return vl_convert.svg_to_png(svg, scale=2)
