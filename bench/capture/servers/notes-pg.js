// Notes on Express and PostgreSQL, through a pool of the `pg` client. It needs the PG* variables of a throwaway database.
// The sleeps stand for a database on another machine, which would not compete for these cores.
// routes: {"/notes/17": 0.6, "/notes": 0.25, "POST /notes": 0.15}
'use strict';
const express = require('express');
const { Pool } = require('pg');

const pool = new Pool({ max: Number(process.env.CONNECTIONS ?? 3) });
const someId = () => 1 + Math.floor(Math.random() * 4000);

const app = express();
app.get('/notes/:id', async (req, res) => {
  res.json((await pool.query('select id, body from notes, pg_sleep(0.005) where id = $1', [someId()])).rows[0]);
});
app.get('/notes', async (req, res) => {
  res.json((await pool.query('select id, body from notes, pg_sleep(0.012) where id > $1 order by id limit 200', [someId()])).rows);
});
app.post('/notes', express.json(), async (req, res) => {
  const client = await pool.connect();
  try {
    await client.query('begin');
    await client.query('update notes set body = $1 where id = $2', [req.body.name, someId()]);
    await client.query('select pg_sleep(0.008)');
    await client.query('commit');
  } finally {
    client.release();
  }
  res.json({ saved: true });
});

pool.query(`drop table if exists notes;
  create unlogged table notes (id int primary key, body text);
  insert into notes select n, repeat(md5(n::text), 4) from generate_series(1, 5000) n`,
).then(() => app.listen(process.env.PORT, '127.0.0.1'));
