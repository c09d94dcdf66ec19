options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [6, 1, 3, 5]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GND, 3V3, GPIO2, GPIO3]
  PN532:
    pins: [GND, VCC, SDA, SCL]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 'Switches: 1 on, 2 off (I2C)'
cables:
  W1:
    colors: [BK, RD, GN, YE]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [6, 1, 3, 5]
  - W1: [1, 2, 3, 4]
  - PN532: [GND, VCC, SDA, SCL]
