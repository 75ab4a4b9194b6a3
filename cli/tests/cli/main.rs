//! Drives the real binary.

mod bad_input;
mod browser;
mod capture;
mod docs;
mod explore;
mod files;
mod findings;
mod guests;
mod limits;
mod loading;
mod node_api;
mod npm;
mod packages;
mod reading;
mod real;
mod report;
mod requests;
mod scenarios;
mod serve;
mod steps;
mod studies;
mod support;
mod trace;
mod traces;
mod verdict;
mod why;
