package warehouse;

/** Something that we stock. Its storage is ambient, chilled or hazardous. */
record Item(int id, String name, String storage, int unitCost) {}
