function Vector(x, y) {
  if (!(this instanceof Vector)) return new Vector(x, y);
  this.x = x;
  this.y = y;
}

Vector.prototype.dot = function (other) {
  return this.x * other.x + this.y * other.y;
};

module.exports = Vector;
