;; The first form of exceptions, which V8 does not let a module mix with the second.
;; wat2wasm --enable-exceptions legacy.wat
(module
  (tag $number (param i32))
  (tag $empty)
  (func $raise (param i32)
    (if (i32.eq (local.get 0) (i32.const 1)) (then (throw $empty)))
    (if (local.get 0) (then (throw $number (local.get 0)))))
  (func (export "choose") (param i32) (result i32)
    (try (result i32)
      (do (try (do (call $raise (local.get 0))) (delegate 0)) (i32.const -1))
      (catch $number (i32.mul (i32.const 2)))
      (catch_all (rethrow 0)))))
