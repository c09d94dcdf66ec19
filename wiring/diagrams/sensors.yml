options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Back rails:
    pins: [+, −]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Sensor 0:
    pins: [1, 2, 3]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [VCC, GND, OUT]
    notes: 'DRV5055A3, with 100 nF

      between legs 1 and 2'
  MCP3008:
    pins: [1, 2, 3, 4]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [CH0, CH1, CH2, CH3]
  Sensor 1:
    pins: [1, 2, 3]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [VCC, GND, OUT]
    notes: 'DRV5055A3, with 100 nF

      between legs 1 and 2'
  Sensor 2:
    pins: [1, 2, 3]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [VCC, GND, OUT]
    notes: 'DRV5055A3, with 100 nF

      between legs 1 and 2'
  Sensor 3:
    pins: [1, 2, 3]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [VCC, GND, OUT]
    notes: 'DRV5055A3, with 100 nF

      between legs 1 and 2'
cables:
  W1:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [BN]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [YE]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W8:
    colors: [WH]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Back rails: [+, −]
  - W1: [1, 2]
  - Sensor 0: [1, 2]
- - Sensor 0: [3]
  - W2: [1]
  - MCP3008: [1]
- - Back rails: [+, −]
  - W3: [1, 2]
  - Sensor 1: [1, 2]
- - Sensor 1: [3]
  - W4: [1]
  - MCP3008: [2]
- - Back rails: [+, −]
  - W5: [1, 2]
  - Sensor 2: [1, 2]
- - Sensor 2: [3]
  - W6: [1]
  - MCP3008: [3]
- - Back rails: [+, −]
  - W7: [1, 2]
  - Sensor 3: [1, 2]
- - Sensor 3: [3]
  - W8: [1]
  - MCP3008: [4]
