"""From what people type to typed orders."""
