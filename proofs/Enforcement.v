(** An enforcer that decides from the monitors alone, one attempt at a time. *)

From AC4A Require Export Monitor.

Definition objects (a : attempt) '((r, m) : rule * memory) : bool :=
  let c := firing r in
  let half := Step (phase_of (step_of a)) in
  binds r a &&
  (test c m (step_of a) ||
   match halves a (trigger r) with
   | Some (first, second) => test c (advance c m (half first)) (half second)
   | None => false
   end).

(** It would refuse anything that a rule objects to. That this is only ever a call is a theorem. *)
Definition decide (monitors : list (rule * memory)) (a : attempt) : attempt :=
  if existsb (objects a) monitors then refused a else a.

Fixpoint enforce_from (monitors : list (rule * memory)) (attempts : list attempt) : list attempt :=
  match attempts with
  | [] => []
  | a :: rest =>
      let recorded := decide monitors a in
      recorded :: enforce_from (map (fun '(r, m) => (r, advance (firing r) m (step_of recorded))) monitors) rest
  end.

Definition monitors_after (policy : list rule) (past : list step) := map (fun r => (r, run r past)) policy.

(** The history that results from these attempts. *)
Definition enforce (policy : list rule) := enforce_from (monitors_after policy []).

Lemma enforce_next policy past a rest :
  let recorded := decide (monitors_after policy past) a in
  enforce_from (monitors_after policy past) (a :: rest) =
  recorded :: enforce_from (monitors_after policy (past ++ [step_of recorded])) rest.
Proof.
  cbn [enforce_from]. do 2 f_equal. unfold monitors_after. rewrite map_map.
  apply map_ext. intros. now rewrite run_next.
Qed.

Lemma objects_meaning r past a : objects a (r, run r past) = binds r a && trips r past a.
Proof.
  unfold objects, trips. destruct (halves a (trigger r)) as [[first second]|];
    now rewrite <- ?run_next, !test_run.
Qed.

Lemma decide_cases policy past a (recorded := decide (monitors_after policy past) a) :
  (recorded = a /\ forall r, In r policy -> binds r a = true -> trips r past a = false) \/
  (recorded = refused a /\ exists r, In r policy /\ binds r a = true /\ trips r past a = true).
Proof.
  unfold recorded, decide, monitors_after. destruct (existsb _ _) eqn:found; [right|left]; split; auto.
  - apply existsb_exists in found as (? & (r & <- & ?)%in_map_iff & objection).
    rewrite objects_meaning, andb_true_iff in objection. eauto.
  - intros r ? bound. apply not_true_is_false. intros tripped. apply not_true_iff_false in found.
    apply found, existsb_exists. exists (r, run r past). rewrite in_map_iff, objects_meaning, bound. eauto.
Qed.

Lemma trips_only_controllable r past a :
  well_typed r = true -> binds r a = true -> trips r past a = true -> controllable a.
Proof.
  unfold well_typed, binds, trips, fires, controllable. intros typed bound.
  assert (exists l, trigger r = On Admitted l) as [l event]
    by (destruct (effect_of r), (trigger r) as [|[]]; eauto; easy).
  destruct (halves a _) as [[first second]|]; simpl; rewrite event, !nth_overflow by easy; simpl;
    now destruct (phase_of (step_of a)).
Qed.

Section WellTyped.
  Variable policy : list rule.
  Hypothesis typed : forall r, In r policy -> well_typed r = true.

  Lemma sound_from attempts : forall past before a after r,
    enforce_from (monitors_after policy past) attempts = before ++ a :: after ->
    In r policy -> binds r a = true -> trips r (past ++ map step_of before) a = false.
  Proof.
    induction attempts as [|x rest IH]; intros past before a after r; [now destruct before|].
    rewrite enforce_next. destruct before as [|y before]; intros [= head tail] listed bound.
    - simpl. rewrite app_nil_r.
      destruct (decide_cases policy past x) as [[same quiet]|[denied _]].
      + rewrite same in head. subst. auto.
      + apply not_true_is_false. intros tripped%trips_only_controllable; auto.
        now rewrite <- head, denied in tripped.
    - rewrite head in tail. eapply IH in tail; eauto. now rewrite <- app_assoc in tail.
  Qed.

  Lemma changes_from attempts : forall past,
    Forall2 (fun a recorded => recorded = a \/ controllable a /\ recorded = refused a)
      attempts (enforce_from (monitors_after policy past) attempts).
  Proof.
    induction attempts as [|a rest IH]; intros past; [constructor|].
    rewrite enforce_next. constructor; [|apply IH].
    destruct (decide_cases policy past a) as [[? _]|(? & r & ? & ? & ?)];
      eauto using trips_only_controllable.
  Qed.
End WellTyped.

Lemma transparent_from policy attempts : forall before,
  obeys policy (before ++ attempts) ->
  enforce_from (monitors_after policy (map step_of before)) attempts = attempts.
Proof.
  induction attempts as [|a rest IH]; intros before obeyed; [easy|]. rewrite enforce_next.
  destruct (decide_cases policy (map step_of before) a) as [[-> _]|(_ & r & ? & ? & tripped)].
  - f_equal. specialize (IH (before ++ [a])). rewrite map_app, <- app_assoc in IH. auto.
  - now rewrite (obeyed before a rest r) in tripped.
Qed.
