options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [9, 17, 3, 5]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GND, 3V3, GPIO2, GPIO3]
  Tray:
    pins: [GND, 3V3, SDA, SCL, port 0, port 1, port 2, port 3, port 4, port 5]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 'TCA9548A. Each grey line

      is a whole Qwiic cable'
  Tray sensor 0:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Tray sensor 1:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Tray sensor 2:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Tray sensor 3:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Tray sensor 4:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Tray sensor 5:
    pins: [either socket]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
cables:
  W1:
    colors: [BK, RD, BU, YE]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [9, 17, 3, 5]
  - W1: [1, 2, 3, 4]
  - Tray: [GND, 3V3, SDA, SCL]
- - Tray: [port 0]
  - W2: [1]
  - Tray sensor 0: [either socket]
- - Tray: [port 1]
  - W3: [1]
  - Tray sensor 1: [either socket]
- - Tray: [port 2]
  - W4: [1]
  - Tray sensor 2: [either socket]
- - Tray: [port 3]
  - W5: [1]
  - Tray sensor 3: [either socket]
- - Tray: [port 4]
  - W6: [1]
  - Tray sensor 4: [either socket]
- - Tray: [port 5]
  - W7: [1]
  - Tray sensor 5: [either socket]
