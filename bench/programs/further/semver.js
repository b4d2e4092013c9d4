// Sorts versions, and matches them against ranges, with semver.
import semver from "semver";
import { mix, pick, randomInt, repeat, times } from "./support/inputs.js";

const version = () => `${randomInt(6)}.${randomInt(12)}.${randomInt(20)}${pick(["", "", "", `-beta.${randomInt(5)}`])}`;
const range = () => pick([`^${version()}`, `~${version()}`, `>=${version()} <${version()}`, `${randomInt(6)}.x || ${version()}`]);
const versions = times(100, version);

repeat(1200, () => {
  mix(semver.maxSatisfying(versions, range()));
  mix(semver.rsort(versions.slice(0, 40))[3] + semver.inc(pick(versions), "minor") + semver.intersects(range(), range()));
});
