// A private field is part of its class's typed shape, and of nothing that lists or copies properties.
class Account {
  name: string;
  #balance: number;

  constructor(name: string, balance: number) {
    this.name = name;
    this.#balance = balance;
  }

  static holdsBalance(object: object): boolean {
    return #balance in object && object.#balance > 0;
  }
}

const account = new Account("a", 5);
const copies = [{ ...account }, Object.assign({}, account)];
const visited: string[] = [];
for (const key in account) visited.push(key);
console.log(JSON.stringify(account), Object.keys(account), Object.entries(account), visited, copies);
console.log(Account.holdsBalance(account), copies.map(Account.holdsBalance));
