import Library = require("better-sqlite3");

export = Library;
