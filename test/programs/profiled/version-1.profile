ingot-profile 1
origin builtin "JsonObject"
origin builtin "JsonObject.parse"
origin builtin "processObject"
origin result "ao" 0 0 1 "g64"
origin result "o" 2 2 1 "c50"
origin builtin "ArrayPrototype.push"
origin instance "o" 2 2 2
origin builtin "consoleObject"
origin builtin "consoleObject.log"
origin builtin "ReflectObject"
origin builtin "ReflectObject.get"
origin closure 3
origin result "ao" 0 0 1 "a102"
file "./test/programs/profiled/main.cjs"
function "(top level)" "cf1b21f2" 1 14
seen v45=o1 g50=f2 v56=o3 g64=a4 e69=u x69=> b69=1/0 c50=o5 b37=0/1 g37=i g37.1=s b128=11/1 g146=f6 b160=1/11 m172=i n151=o7 v178=o8 g186=f9 v208=o10 g216=f11 c216=f12 c190=i b240=0/1
function "Point" "a9299c9a" 11 13
seen t=o7 p0=i p1=i
function "sum" "19b96b2c" 11 13
seen p0=o7 g15=i g23=i m9=i
function "measureAll" "ded8beec" 1 14
seen p0=a13 p1=f12 g66=i b57=11/1 e103=o7 c88=i b110=0/11 m146=i
end "00a4e411"
