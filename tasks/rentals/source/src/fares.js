const UNLOCK_PENCE = 100;
const PENCE_A_MINUTE = 15;

function fare(ride) {
  const minutes = Math.ceil((ride.endedAt - ride.startedAt) / 60000);
  return UNLOCK_PENCE + minutes * PENCE_A_MINUTE;
}

module.exports = { fare };
