const jwt = require("jsonwebtoken");

const token = jwt.sign({ user: "ada", iat: 1000 }, "secret", { algorithm: "HS384", expiresIn: "1h" });
console.log(token, jwt.verify(token, "secret", { clockTimestamp: 2000 }));
for (const secret of ["secret", "wrong"]) jwt.verify(token, secret, (error) => console.log(error.name, error.message));
