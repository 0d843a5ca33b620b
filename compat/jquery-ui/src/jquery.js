import $ from 'jquery';

// jQuery UI looks for it there.
window.jQuery = $;
