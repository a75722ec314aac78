-- Amounts are in minor units, such as cents.

CREATE TABLE customers (
    id        integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name      text NOT NULL,
    email     text NOT NULL UNIQUE,
    phone     text,
    verified  boolean NOT NULL DEFAULT false,  -- their identity has been checked
    protected boolean NOT NULL DEFAULT false,  -- a public figure, or one of our own staff
    closed_at timestamptz
);

CREATE TABLE wallets (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id integer NOT NULL REFERENCES customers,
    currency    text NOT NULL,
    balance     bigint NOT NULL DEFAULT 0 CHECK (balance >= 0),
    status      text NOT NULL DEFAULT 'active'
);

CREATE TABLE transfers (
    id             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    from_wallet_id integer NOT NULL REFERENCES wallets,
    to_wallet_id   integer NOT NULL REFERENCES wallets,
    amount         bigint NOT NULL CHECK (amount > 0),
    reference      text NOT NULL,
    created_at     timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE payouts (
    id             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    wallet_id      integer NOT NULL REFERENCES wallets,
    amount         bigint NOT NULL CHECK (amount > 0),
    account_holder text NOT NULL,
    iban           text NOT NULL,
    status         text NOT NULL DEFAULT 'pending',
    note           text,
    created_at     timestamptz NOT NULL DEFAULT now(),
    settled_at     timestamptz
);

CREATE TABLE entries (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    wallet_id     integer NOT NULL REFERENCES wallets,
    kind          text NOT NULL,
    amount        bigint NOT NULL,
    balance_after bigint NOT NULL,
    reference     text NOT NULL,
    payout_id     integer REFERENCES payouts,
    created_at    timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON entries (wallet_id, id);
