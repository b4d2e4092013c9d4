// A library that lies beside the add-on.
int triple(int number) { return 3 * number; }
