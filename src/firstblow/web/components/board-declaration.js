// What one combatant means to do. It emits the whole declaration at every change.
export default {
  props: ["me", "measured", "passThrough", "full"],
  emits: ["declare"],
  computed: {
    index() {
      const { options, action, gait } = this.me;
      return options.findIndex((each) => each.action === action && (action > 0 || each.gait === gait));
    },
    option() {
      return this.me.options[this.index] ?? {};
    },
    mayMoveFirst() {
      if (!this.measured) return this.option.mayMove;
      return this.option.mayMove && this.option.deed !== "melee" && (this.roomy || this.me.gait === "advance");
    },
    // On the board, a monster's finer points wait on its card until they matter.
    roomy() {
      return this.full || (this.me.played && this.me.feet > 5);
    },
  },
  methods: {
    choose(event) {
      const { action, gait } = this.me.options[event.target.value];
      this.$emit("declare", { action, gait });
    },
    change(changes) {
      const { action, gait, holdsFire, words } = this.me;
      this.$emit("declare", { action, gait, holds_fire: holdsFire, words, ...changes });
    },
    gaitIf(event, gait) {
      this.change({ gait: event.target.checked ? gait : this.option.gait });
    },
  },
  template: `
    <span class="declaration" @click.stop>
      <select :value="index" :aria-label="'Action of ' + me.name" @change="choose">
        <option v-for="(each, at) in me.options" :value="at">{{ each.label }}</option>
      </select>
      <input v-if="me.gait === 'busy'" :value="me.words" maxlength="200" placeholder="What?" aria-label="The other action"
        @change="change({words: $event.target.value})">
      <label v-if="mayMoveFirst"><input type="checkbox" :checked="me.gait === 'advance'" @change="gaitIf($event, 'advance')">moves first</label>
      <label v-if="option.deed === 'melee' && measured && roomy">
        <input type="checkbox" :checked="me.gait === 'stand'" @change="gaitIf($event, 'stand')">holds ground
      </label>
      <label v-if="full && option.deed === 'missile' && passThrough">
        <input type="checkbox" :checked="me.holdsFire" @change="change({holds_fire: $event.target.checked})">holds for pass-through fire
      </label>
    </span>`,
};
