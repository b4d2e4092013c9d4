;; wat2wasm --enable-exceptions module.wat
(module
  (import "host" "call" (func $call (param externref) (result i32 f64)))
  (import "host" "scale" (global $scale f32))
  (type $unary (func (param i32) (result i32)))
  (memory (export "memory") 1 3)
  (table $table (export "table") 3 funcref)
  (global $kept (export "kept") (mut externref) (ref.null extern))
  (tag $oops (export "oops") (param i32 i64))
  (elem (i32.const 0) $fibonacci $swap)
  (data (i32.const 16) "ingot")

  (func $fibonacci (export "fibonacci") (type $unary) (local $a i32) (local $b i32)
    (local.set $b (i32.const 1))
    (loop $again
      (local.get $b)
      (local.set $b (i32.add (local.get $a) (local.get $b)))
      (local.set $a)
      (br_if $again (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
    (local.get $a))
  (func $swap (export "swap") (param i64 f32) (result f32 i64)
    (f32.mul (local.get 1) (global.get $scale)) (i64.div_u (local.get 0) (i64.const 3)))
  (func (export "dispatch") (param i32 i32) (result i32) (call_indirect (type $unary) (local.get 1) (local.get 0)))
  (func (export "divide") (param i32 i32) (result i32) (i32.div_s (local.get 0) (local.get 1)))
  (func (export "touch") (param i32) (drop (i32.load (local.get 0))))
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
  (func (export "copy") (param i32 i32 i32) (memory.copy (local.get 0) (local.get 1) (local.get 2)))
  (func $recurse (export "recurse") (call $recurse))

  ;; A vector and a reference both live across a call.
  (func (export "acrossCall") (param externref) (result i32) (local $lanes v128)
    (local.set $lanes (i32x4.mul (v128.const i32x4 1 2 3 4) (i32x4.splat (i32.load8_u (i32.const 16)))))
    (drop (call $call (local.get 0)))
    (global.set $kept (local.get 0))
    (i32.add (i32x4.extract_lane 3 (local.get $lanes))))

  (func (export "raise") (param i32) (throw $oops (local.get 0) (i64.const -1)))
  ;; Gives the first value of its own kind of exception, or -1 for any other.
  (func (export "guarded") (param externref) (result i32)
    (block $other
      (block $own (result i32 i64)
        (try_table (catch $oops $own) (catch_all $other) (return (drop (call $call (local.get 0)))))
        (unreachable))
      (return (drop)))
    (i32.const -1))
  (func (export "rethrown") (param externref)
    (throw_ref
      (block $caught (result exnref)
        (try_table (catch_all_ref $caught) (drop (drop (call $call (local.get 0)))))
        (return)))))
