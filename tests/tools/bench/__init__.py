"""The firmware beside a stock OLED die, on a modelled bus. docs/performance.md gives the method."""
