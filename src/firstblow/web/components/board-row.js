// One combatant's line on the board.
import Declaration from "board-declaration";
import { Conditions, HitPoints } from "board-parts";

const FATES = { dead: "fallen", coming: "not here yet" };

export default {
  components: { Conditions, Declaration, HitPoints },
  props: ["me", "states", "declaring", "inPlay", "measured", "target"],
  emits: ["pick", "open", "send"],
  computed: {
    classes() {
      const { fate, doomed } = this.me;
      return [this.states, { out: fate !== "standing", dead: fate === "dead", doomed, declaring: this.declaring }];
    },
    doing() {
      const me = this.me;
      if (me.fate !== "standing") return FATES[me.fate] ?? me.fate;
      if (!this.inPlay) return "";
      const option = me.options.find((each) => each.action === me.action && (me.action || each.gait === me.gait));
      const what = me.gait === "busy" ? me.words || "other" : (option?.label ?? "");
      const aim = me.action && this.target ? ` → ${this.target}` : "";
      return me.surprised && !me.action ? "surprised" : (me.action && me.gait === "advance" ? "move, " : "") + what + aim;
    },
  },
  template: `
    <li class="combatant" :class="classes" :data-id="me.id" @click="$event.detail < 2 && $emit('pick', me.id)">
      <kbd>{{ me.handle }}</kbd>
      <span class="who">
        <button class="name" tabindex="-1" :title="me.name">{{ me.name }}</button>
        <span v-if="me.hidden" class="tag quiet">hidden</span>
        <span v-if="me.seenAs && inPlay" class="tag quiet" title="His name on the players' page">seen as {{ me.seenAs }}</span>
        <span v-for="each in me.situation" class="tag quiet">{{ each }}</span>
        <span v-if="me.doomed" class="tag bad">doomed</span>
        <span v-if="me.broken && me.fate === 'standing'" class="tag bad">broken</span>
        <Conditions :list="me.conditions" />
      </span>
      <Declaration v-memo="[declaring && me, measured]" :me="me" :measured="measured" @declare="$emit('send', 'declare', {who: [me.id], ...$event})" />
      <span v-if="!declaring" class="doing" :class="{done: me.done}">{{ doing }}</span>
      <button v-if="me.initiative !== null" class="initiative" tabindex="-1" :title="'Initiative: ' + me.why" @click.stop="$emit('open', me.id, 'die')">{{ me.initiative }}</button>
      <span v-if="me.feet > 5 && me.fate === 'standing'" class="feet" title="Feet from the enemy">{{ me.feet }}′</span>
      <span class="ac" title="Armour class">AC {{ me.ac }}</span>
      <button class="open" :aria-label="'Hit points and more for ' + me.name" @click.stop="$emit('open', me.id, 'amount')"><HitPoints :me="me" /></button>
    </li>`,
};
