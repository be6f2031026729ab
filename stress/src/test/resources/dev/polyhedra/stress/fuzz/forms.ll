; Seeds for the fuzzer: rotated loops with a check, and a loop whose counter is in memory.
target triple = "x86_64-pc-linux-gnu"
%pair = type { i32, double }
@table = internal global [8 x %pair] zeroinitializer, align 16
declare void @stop() #0
declare double @llvm.fmuladd.f64(double, double, double)
define double @rows(ptr noalias %a, ptr %b, i64 %n) {
entry:
  %some = icmp sgt i64 %n, 0
  br i1 %some, label %outer, label %done
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul nsw i64 %i, %n
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %body ]
  %sum = phi double [ 0.0, %outer ], [ %more, %body ]
  %within = icmp ult i64 %j, 1000
  br i1 %within, label %body, label %fail
body:
  %index = add nsw i64 %row, %j
  %place = getelementptr inbounds double, ptr %b, i64 %index
  %x = load double, ptr %place, align 8
  %more = call double @llvm.fmuladd.f64(double %x, double %x, double %sum)
  %j.next = add nuw nsw i64 %j, 1
  %again = icmp slt i64 %j.next, %n
  br i1 %again, label %inner, label %latch
latch:
  %target = getelementptr inbounds double, ptr %a, i64 %i
  store double %more, ptr %target, align 8
  %i.next = add nsw i64 %i, 1
  %end = icmp eq i64 %i.next, %n
  br i1 %end, label %done, label %outer, !llvm.loop !0
fail:
  call void @stop()
  unreachable
done:
  %last = phi double [ 0.0, %entry ], [ %more, %latch ]
  ret double %last
}
define void @fill(i32 %value) {
entry:
  %counter = alloca i32, align 4
  store i32 0, ptr %counter, align 4
  br label %head
head:
  %i = load i32, ptr %counter, align 4
  %more = icmp slt i32 %i, 8
  br i1 %more, label %body, label %done
body:
  %wide = sext i32 %i to i64
  %member = getelementptr inbounds [8 x %pair], ptr @table, i64 0, i64 %wide, i32 0
  %odd = trunc i32 %i to i1
  %chosen = select i1 %odd, i32 %value, i32 %i
  store i32 %chosen, ptr %member, align 4
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %counter, align 4
  br label %head
done:
  ret void
}
attributes #0 = { noreturn }
!0 = distinct !{!0}
