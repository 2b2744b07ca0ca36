# The optional sensing board: its chip, and three of its switches to show the pattern.
connectors:
  PI:
    type: Raspberry Pi header
    pins: [17, 3, 5, 39]
    pinlabels: [3V3, GPIO2, GPIO3, GND]
    show_pincount: false
  CHIP:
    type: I/O expander
    subtype: MCP23017
    pins: [VDD + RESET, SDA, SCL, VSS + A0 + A1 + A2, GPA0, GPA1, GPB0, GPB1]
    show_pincount: false
    notes: |-
      Columns 0 to 6 are GPA0 to GPA6.
      Rows 0 to 7 are GPB0 to GPB7.
      Leave GPA7 open.
  S0: &reed
    type: reed switch
    subtype: row 0, column 0
    pins: [a, b]
    show_pincount: false
  S1: {<<: *reed, subtype: "row 0, column 1"}
  S7: {<<: *reed, subtype: "row 1, column 0"}
  D0: &diode
    type: diode
    pins: [anode, band]
    show_pincount: false
  D1: *diode
  D7: *diode

cables:
  W1: &wires
    colors: [OG, BU, YE, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  COLUMNS: {<<: *wires, colors: [GN, VT], show_name: true}
  ROWS: {<<: *wires, colors: [BN, GY], show_name: true}

connections:
  - [PI: [17, 3, 5, 39], W1: [1, 2, 3, 4], CHIP: [VDD + RESET, SDA, SCL, VSS + A0 + A1 + A2]]
  - [CHIP: [GPA0], COLUMNS: [1], S0: [a]]
  - [CHIP: [GPA1], COLUMNS: [2], S1: [a]]
  - [CHIP: [GPA0], COLUMNS: [1], S7: [a]]
  - [S0: [b], [--], D0: [anode]]
  - [S1: [b], [--], D1: [anode]]
  - [S7: [b], [--], D7: [anode]]
  - [CHIP: [GPB0], ROWS: [1], D0: [band]]
  - [CHIP: [GPB0], ROWS: [1], D1: [band]]
  - [CHIP: [GPB1], ROWS: [2], D7: [band]]
