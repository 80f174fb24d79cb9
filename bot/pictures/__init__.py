"""Tables as PNG: 720 pixels wide, to be read at half that on a phone."""
