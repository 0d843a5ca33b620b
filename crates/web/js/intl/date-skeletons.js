module.exports = { classicPattern: () => null };
