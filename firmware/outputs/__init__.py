"""The outputs. Each is given every frame. To add one, write a subclass of `Output` and list it here."""

OUTPUTS = (
    "firmware.outputs.lamps:Lamps",
    "firmware.outputs.buzzer:BuzzerOutput",
    "firmware.outputs.speaker:SpeakerOutput",
    "firmware.outputs.page:PageOutput",
    "firmware.outputs.panel:PanelOutput",  # late, so that the panel's thread does not wake only to wait for the others
    "firmware.outputs.trial:TrialOutput",  # last, since it vouches for the others
)
