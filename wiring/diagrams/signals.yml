options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [22, 32]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GPIO25, GPIO12]
  LED resistor:
    pins: [back, front]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 330 Ω
  LED:
    pins: [+, −]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: + is the long leg
  Front rail:
    pins: [−]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Piezo resistor:
    pins: [back, front]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    notes: 330 Ω
  Piezo:
    pins: [+, −]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
cables:
  W1:
    colors: [OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [OG]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [VT]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [VT]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [22]
  - W1: [1]
  - LED resistor: [back]
- - LED resistor: [front]
  - W2: [1]
  - LED: [+]
- - LED: [−]
  - W3: [1]
  - Front rail: [−]
- - Pi: [32]
  - W4: [1]
  - Piezo resistor: [back]
- - Piezo resistor: [front]
  - W5: [1]
  - Piezo: [+]
- - Piezo: [−]
  - W6: [1]
  - Front rail: [−]
