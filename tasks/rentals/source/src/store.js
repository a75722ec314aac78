function table(rows) {
  return {
    rows,
    get: (id) => rows.find((row) => String(row.id) === String(id)),
    add(fields) {
      const row = { id: rows.length + 1, ...fields };
      rows.push(row);
      return row;
    },
  };
}

function createStore({ users, stations, bikes, rides }) {
  return {
    users,
    stations: table(stations),
    bikes: table(bikes),
    rides: table(rides),
    dockedAt: (station) => bikes.filter((bike) => bike.stationId === station.id),
  };
}

module.exports = { createStore };
