/* A file with no loop and no header: what cc adds here, it adds to any. */

int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}
