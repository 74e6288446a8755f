<!-- LEAGUES level1 level2 -->
<div class="statement-body" style="color: #000; background: #fff">
  <script>document.title = "a script ran"</script>
  <div class="statement-section statement-goal">
    <h2><span class="icon icon-goal">&nbsp;</span><span>Goal</span></h2>
    Pull harder than the other side over <const>20</const> turns.
    <!-- BEGIN level1 -->
    Your strength is <const>3</const>.
    <!-- END -->
    <!-- BEGIN level2 -->
    <div class="statement-new-league-rule">Your strength is <const>6</const>.</div>
    <!-- END -->
  </div>
  <div class="statement-section statement-protocol">
    <h2>Protocol</h2>
    <div class="blk">
      <div class="title">Input</div>
      <div class="text"><span class="statement-lineno">Line 1:</span> the <var>turn</var> and your <var>strength</var>.</div>
    </div>
    <div class="blk">
      <div class="title">Output</div>
      <div class="text"><action>PULL</action> <var>force</var>, from <const>0</const> to <var>strength</var>.</div>
    </div>
  </div>
</div>
