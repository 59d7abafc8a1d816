"""The rules of Diplomacy and its variants."""
