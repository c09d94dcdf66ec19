options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [23, 21, 19, 26, 17, 20]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GPIO11, GPIO9, GPIO10, GPIO7, 3V3, GND]
  MCP3008:
    pins: [13, 12, 11, 10, 16, 15, 14, 9]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [CLK, DOUT, DIN, CS, VDD, VREF, AGND, DGND]
  Back rails:
    pins: [+, −]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  100 nF:
    pins: [one leg, other leg]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
cables:
  W1:
    colors: [OG, VT, BU, GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [RD, RD, BK, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [23, 21, 19, 26]
  - W1: [1, 2, 3, 4]
  - MCP3008: [13, 12, 11, 10]
- - Pi: [17, 20]
  - W2: [1, 2]
  - Back rails: [+, −]
- - Back rails: [+, +, −, −]
  - W3: [1, 2, 3, 4]
  - MCP3008: [16, 15, 14, 9]
- - Back rails: [+, −]
  - W4: [1, 2]
  - 100 nF: [one leg, other leg]
