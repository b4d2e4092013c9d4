module.exports = { MAX_DIGITS: 3 };
