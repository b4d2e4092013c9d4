exports.clamp = function (value) {
  return value > 100 ? 100 : value;
};
