// An instance with hundreds of fields keeps a shape. Each way of leaving that must keep its properties.
function Machine() {
  this.k0 = 0; this.k1 = 1; this.k2 = 2; this.k3 = 3; this.k4 = 4; this.k5 = 5; this.k6 = 6; this.k7 = 7; this.k8 = 8; this.k9 = 9;
  this.k10 = 10; this.k11 = 11; this.k12 = 12; this.k13 = 13; this.k14 = 14; this.k15 = 15; this.k16 = 16; this.k17 = 17; this.k18 = 18; this.k19 = 19;
  this.k20 = 20; this.k21 = 21; this.k22 = 22; this.k23 = 23; this.k24 = 24; this.k25 = 25; this.k26 = 26; this.k27 = 27; this.k28 = 28; this.k29 = 29;
  this.k30 = 30; this.k31 = 31; this.k32 = 32; this.k33 = 33; this.k34 = 34; this.k35 = 35; this.k36 = 36; this.k37 = 37; this.k38 = 38; this.k39 = 39;
  this.k40 = 40; this.k41 = 41; this.k42 = 42; this.k43 = 43; this.k44 = 44; this.k45 = 45; this.k46 = 46; this.k47 = 47; this.k48 = 48; this.k49 = 49;
  this.k50 = 50; this.k51 = 51; this.k52 = 52; this.k53 = 53; this.k54 = 54; this.k55 = 55; this.k56 = 56; this.k57 = 57; this.k58 = 58; this.k59 = 59;
  this.k60 = 60; this.k61 = 61; this.k62 = 62; this.k63 = 63; this.k64 = 64; this.k65 = 65; this.k66 = 66; this.k67 = 67; this.k68 = 68; this.k69 = 69;
  this.k70 = 70; this.k71 = 71; this.k72 = 72; this.k73 = 73; this.k74 = 74; this.k75 = 75; this.k76 = 76; this.k77 = 77; this.k78 = 78; this.k79 = 79;
  this.k80 = 80; this.k81 = 81; this.k82 = 82; this.k83 = 83; this.k84 = 84; this.k85 = 85; this.k86 = 86; this.k87 = 87; this.k88 = 88; this.k89 = 89;
  this.k90 = 90; this.k91 = 91; this.k92 = 92; this.k93 = 93; this.k94 = 94; this.k95 = 95; this.k96 = 96; this.k97 = 97; this.k98 = 98; this.k99 = 99;
  this.k100 = 100; this.k101 = 101; this.k102 = 102; this.k103 = 103; this.k104 = 104; this.k105 = 105; this.k106 = 106; this.k107 = 107; this.k108 = 108; this.k109 = 109;
  this.k110 = 110; this.k111 = 111; this.k112 = 112; this.k113 = 113; this.k114 = 114; this.k115 = 115; this.k116 = 116; this.k117 = 117; this.k118 = 118; this.k119 = 119;
  this.k120 = 120; this.k121 = 121; this.k122 = 122; this.k123 = 123; this.k124 = 124; this.k125 = 125; this.k126 = 126; this.k127 = 127; this.k128 = 128; this.k129 = 129;
  this.k130 = 130; this.k131 = 131; this.k132 = 132; this.k133 = 133; this.k134 = 134; this.k135 = 135; this.k136 = 136; this.k137 = 137; this.k138 = 138; this.k139 = 139;
  this.k140 = 140; this.k141 = 141; this.k142 = 142; this.k143 = 143; this.k144 = 144; this.k145 = 145; this.k146 = 146; this.k147 = 147; this.k148 = 148; this.k149 = 149;
  this.k150 = 150; this.k151 = 151; this.k152 = 152; this.k153 = 153; this.k154 = 154; this.k155 = 155; this.k156 = 156; this.k157 = 157; this.k158 = 158; this.k159 = 159;
  this.k160 = 160; this.k161 = 161; this.k162 = 162; this.k163 = 163; this.k164 = 164; this.k165 = 165; this.k166 = 166; this.k167 = 167; this.k168 = 168; this.k169 = 169;
  this.k170 = 170; this.k171 = 171; this.k172 = 172; this.k173 = 173; this.k174 = 174; this.k175 = 175; this.k176 = 176; this.k177 = 177; this.k178 = 178; this.k179 = 179;
  this.k180 = 180; this.k181 = 181; this.k182 = 182; this.k183 = 183; this.k184 = 184; this.k185 = 185; this.k186 = 186; this.k187 = 187; this.k188 = 188; this.k189 = 189;
  this.k190 = 190; this.k191 = 191; this.k192 = 192; this.k193 = 193; this.k194 = 194; this.k195 = 195; this.k196 = 196; this.k197 = 197; this.k198 = 198; this.k199 = 199;
  this.k200 = 200; this.k201 = 201; this.k202 = 202; this.k203 = 203; this.k204 = 204; this.k205 = 205; this.k206 = 206; this.k207 = 207; this.k208 = 208; this.k209 = 209;
  this.k210 = 210; this.k211 = 211; this.k212 = 212; this.k213 = 213; this.k214 = 214; this.k215 = 215; this.k216 = 216; this.k217 = 217; this.k218 = 218; this.k219 = 219;
  this.k220 = 220; this.k221 = 221; this.k222 = 222; this.k223 = 223; this.k224 = 224; this.k225 = 225; this.k226 = 226; this.k227 = 227; this.k228 = 228; this.k229 = 229;
  this.k230 = 230; this.k231 = 231; this.k232 = 232; this.k233 = 233; this.k234 = 234; this.k235 = 235; this.k236 = 236; this.k237 = 237; this.k238 = 238; this.k239 = 239;
  this.k240 = 240; this.k241 = 241; this.k242 = 242; this.k243 = 243; this.k244 = 244; this.k245 = 245; this.k246 = 246; this.k247 = 247; this.k248 = 248; this.k249 = 249;
  this.k250 = 250; this.k251 = 251; this.k252 = 252; this.k253 = 253; this.k254 = 254; this.k255 = 255; this.k256 = 256; this.k257 = 257; this.k258 = 258; this.k259 = 259;
  this.k260 = 260; this.k261 = 261; this.k262 = 262; this.k263 = 263; this.k264 = 264; this.k265 = 265; this.k266 = 266; this.k267 = 267; this.k268 = 268; this.k269 = 269;
  this.k270 = 270; this.k271 = 271; this.k272 = 272; this.k273 = 273; this.k274 = 274; this.k275 = 275; this.k276 = 276; this.k277 = 277; this.k278 = 278; this.k279 = 279;
  this.k280 = 280; this.k281 = 281; this.k282 = 282; this.k283 = 283; this.k284 = 284; this.k285 = 285; this.k286 = 286; this.k287 = 287; this.k288 = 288; this.k289 = 289;
  this.k290 = 290; this.k291 = 291; this.k292 = 292; this.k293 = 293; this.k294 = 294; this.k295 = 295; this.k296 = 296; this.k297 = 297; this.k298 = 298; this.k299 = 299;
}
Machine.prototype.step = function () {
  this.k299 += this.k0 + this.k61 + this.k62 + this.k255 + this.k256;
  this.k0++;
};

const digest = (object) => [...JSON.stringify(object)].reduce((hash, unit) => (hash * 31 + unit.charCodeAt(0)) | 0, 0);
const CHANGES = {
  none() {},
  "delete the last": (machine) => delete machine.k299,
  "delete another": (machine) => delete machine.k256,
  hide: (machine) => Object.defineProperty(machine, "k255", { enumerable: false }),
  getter: (machine) => Object.defineProperty(machine, "k62", { get: () => -1 }),
  freeze: (machine) => Object.freeze(machine),
  "another prototype": (machine) => Object.setPrototypeOf(machine, { __proto__: Machine.prototype }),
  "more keys": (machine) => Array.from({ length: 400 }, (_, index) => (machine[`extra${index}`] = index)),
  inherited: (machine) => Object.create(machine).step(),
};
for (const [name, change] of Object.entries(CHANGES)) {
  const machine = new Machine();
  for (let i = 0; i < 1000; i++) {
    if (i === 500) change(machine);
    machine.step();
  }
  const copy = { ...machine };
  console.log(name, machine.k299, Object.keys(machine).length, digest(machine), digest(copy));
}
