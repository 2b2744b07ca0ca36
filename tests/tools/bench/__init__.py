"""The firmware beside a stock OLED die, on a modelled bus. docs/testing.md gives the method."""
