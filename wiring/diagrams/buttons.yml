options: {fontname: Helvetica, color_mode: full, bgcolor_connector: '#f6f4ee'}
tweak:
  override:
    graph: {ranksep: '0.7', nodesep: '0.2', pad: '0.2'}
connectors:
  Pi:
    pins: [15, 11, 13, 16, 18, 36, 39]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
    pinlabels: [GPIO22, GPIO17, GPIO27, GPIO23, GPIO24, GPIO16, GND]
  Button “green”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Front rail:
    pins: [−]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Button “red”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Button “yellow”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Button “blue”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Button “undo”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
  Button “no”:
    pins: [back left, front right]
    show_pincount: false
    bgcolor_title: '#ffe2a8'
cables:
  W1:
    colors: [GN]
    category: bundle
    show_name: false
    show_wirecount: false
  W2:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W3:
    colors: [PK]
    category: bundle
    show_name: false
    show_wirecount: false
  W4:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W5:
    colors: [YE]
    category: bundle
    show_name: false
    show_wirecount: false
  W6:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W7:
    colors: [BU]
    category: bundle
    show_name: false
    show_wirecount: false
  W8:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W9:
    colors: [WH]
    category: bundle
    show_name: false
    show_wirecount: false
  W10:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W11:
    colors: [GY]
    category: bundle
    show_name: false
    show_wirecount: false
  W12:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
  W13:
    colors: [BK]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi: [15]
  - W1: [1]
  - Button “green”: [back left]
- - Button “green”: [front right]
  - W2: [1]
  - Front rail: [−]
- - Pi: [11]
  - W3: [1]
  - Button “red”: [back left]
- - Button “red”: [front right]
  - W4: [1]
  - Front rail: [−]
- - Pi: [13]
  - W5: [1]
  - Button “yellow”: [back left]
- - Button “yellow”: [front right]
  - W6: [1]
  - Front rail: [−]
- - Pi: [16]
  - W7: [1]
  - Button “blue”: [back left]
- - Button “blue”: [front right]
  - W8: [1]
  - Front rail: [−]
- - Pi: [18]
  - W9: [1]
  - Button “undo”: [back left]
- - Button “undo”: [front right]
  - W10: [1]
  - Front rail: [−]
- - Pi: [36]
  - W11: [1]
  - Button “no”: [back left]
- - Button “no”: [front right]
  - W12: [1]
  - Front rail: [−]
- - Pi: [39]
  - W13: [1]
  - Front rail: [−]
