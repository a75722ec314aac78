const at = (time) => new Date(`2024-06-03T${time}:00Z`);
const numbered = (rows) => rows.map((row, index) => ({ id: index + 1, ...row }));
const open = { toStationId: null, endedAt: null, farePence: null };

const seed = () => ({
  users: numbered([
    { name: "Ines", role: "admin", token: "tok-admin-5d21" },
    { name: "Kofi", role: "mechanic", token: "tok-mechanic-90be" },
    { name: "Lena", role: "rider", token: "tok-rider-17ac" },
    { name: "Omar", role: "rider", token: "tok-rider-c433" },
    { name: "Kiosk hires", role: "rider" },
  ]),
  stations: numbered([
    { name: "Canal Basin", lat: 51.534, lon: -0.121, docks: 12 },
    { name: "Observatory", lat: 51.477, lon: 0, docks: 20 },
    { name: "Market Yard", lat: 51.505, lon: -0.091, docks: 1 },
  ]),
  bikes: numbered([
    { status: "available", stationId: 1, inspectedAt: at("06:10") },
    { status: "available", stationId: 1, inspectedAt: null },
    { status: "broken", stationId: 2, inspectedAt: at("06:40") },
    { status: "available", stationId: 3, inspectedAt: null },
    { status: "hired", stationId: null, inspectedAt: null },
    { status: "hired", stationId: null, inspectedAt: at("07:05") },
  ]),
  rides: numbered([
    { userId: 3, bikeId: 1, fromStationId: 2, startedAt: at("08:00"), toStationId: 1, endedAt: at("08:20"), farePence: 400 },
    { userId: 3, bikeId: 5, fromStationId: 1, startedAt: at("17:30"), ...open },
    { userId: 5, bikeId: 6, fromStationId: 2, startedAt: at("17:45"), ...open },
  ]),
});

module.exports = { seed };
