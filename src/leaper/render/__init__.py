"""Text, SVG and HTML. Each is imported only by what needs it."""
