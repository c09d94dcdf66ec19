options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [6, 1, 10, 8]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GND, 3V3, GPIO15, GPIO14]
  PN532:
    pins: [GND, VCC, TXD (SDA), RXD (SCL)]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 'Switches: 1 off, 2 off (HSU)'
cables:
  W1:
    colors: [BK, RD, GN, YE]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [6, 1, 10, 8]
  - W1: [1, 2, 3, 4]
  - PN532: [GND, VCC, TXD (SDA), RXD (SCL)]
