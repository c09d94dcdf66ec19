options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [6, 1, 21, 19, 23, 29]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GND, 3V3, GPIO9, GPIO10, GPIO11, GPIO5]
  PN532:
    pins: [GND, VCC, MISO, MOSI, SCK, SS]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 'Switches: 1 off, 2 on (SPI)'
cables:
  W1:
    colors: [BK, RD, VT, BU, OG, WH]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [6, 1, 21, 19, 23, 29]
  - W1: [1, 2, 3, 4, 5, 6]
  - PN532: [GND, VCC, MISO, MOSI, SCK, SS]
