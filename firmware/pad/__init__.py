"""The dealing pad: four Hall sensors, which find the corner of a piece that holds steel."""
