package warehouse;

/** A line of the ledger. A receipt adds its quantity to the bin; a pick or a write_off takes it out. */
record Movement(int id, String kind, int itemId, String bin, int quantity, String note, String bookedBy) {}
